#!/bin/sh
# configure and make, as distributions call them. `make distcheck` covers the tarball.
# shellcheck source=tests/harness.sh
. "${srcdir:-.}/tests/harness.sh"
top=$(cd "$srcdir" && pwd)
mkdir "$work/build" && cd "$work/build" || exit
unset MAKEFLAGS NVCC

installed() { (cd "$work/root" && find . -type f -not -path '*/doc/*' | LC_ALL=C sort); }

# Installs into a DESTDIR with a space in its name, and removes it all again.
expect_installs_in_usr() {
    run "$MAKE" install DESTDIR="$work/the root"
    ln -sfn "the root" "$work/root"
    expect_equal "$(installed)" "$(lines ./usr/include/cuPrintf.cu ./usr/include/cuPrintf.cuh ./usr/include/kprintf.h \
        ./usr/share/cmake/kprintf/kprintfConfig.cmake ./usr/share/cmake/kprintf/kprintfConfigVersion.cmake \
        ./usr/share/man/man3/kprintf.3 ./usr/share/pkgconfig/kprintf.pc)"
    expect grep -qx includedir=/usr/include "$work/root/usr/share/pkgconfig/kprintf.pc"
    run "$MAKE" uninstall DESTDIR="$work/the root"
    run "$MAKE" distclean
    expect_equal "$(find . "$work/root/" -type f)" ""
}

begin "Debian's call"
# shellcheck disable=SC2016
run "$top/configure" --without-cuda --build=x86_64-linux-gnu --prefix=/usr '--includedir=${prefix}/include' \
    '--mandir=${prefix}/share/man' '--infodir=${prefix}/share/info' --sysconfdir=/etc --localstatedir=/var \
    --disable-option-checking --disable-silent-rules '--libdir=${prefix}/lib/x86_64-linux-gnu' \
    --runstatedir=/run --disable-maintainer-mode --disable-dependency-tracking CFLAGS='-g -O2'
expect grep -qx "CFLAGS = -g -O2" config.mk
expect_installs_in_usr

begin "RPM's call"
run "$top/configure" --without-cuda --build=x86_64-redhat-linux-gnu --host=x86_64-redhat-linux-gnu --program-prefix= \
    --disable-dependency-tracking --prefix=/usr --exec-prefix=/usr --bindir=/usr/bin --sbindir=/usr/sbin \
    --sysconfdir=/etc --datadir=/usr/share --includedir=/usr/include --libdir=/usr/lib64 \
    --libexecdir=/usr/libexec --localstatedir=/var --sharedstatedir=/var/lib --mandir=/usr/share/man \
    --infodir=/usr/share/info
expect_installs_in_usr

begin "a prefix with odd characters"
run "$top/configure" --without-cuda --prefix "$work/a b&c#d@e@"
run "$MAKE" install
expect grep -qF "\"$work/a b&c#d@e@/include\"" "$work/a b&c#d@e@/share/cmake/kprintf/kprintfConfig.cmake"

begin "a missing piece gets a message that says what to install"
run_for_status 1 "$top/configure" --with-cuda=/nonexistent
expect grep -q "Install the CUDA Toolkit" "$err"
run_for_status 1 "$top/configure" CUDA_HOME=/nonexistent
expect grep -q /nonexistent/bin/nvcc config.log
run_for_status 1 "$top/configure" CC=false
expect grep -q "Install a C compiler" "$err"
run "$top/configure" --without-cuda PKG_CONFIG=false
expect grep -q "libcheck.*apt-get install check" "$out"

begin "a wrong option is refused"
run_for_status 1 "$top/configure" --prefx=/usr
expect grep -q "unknown option" "$err"
run_for_status 1 "$top/configure" --prefix=usr
expect grep -q "absolute path" "$err"

end
