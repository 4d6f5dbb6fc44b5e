# make             the single-file headers, in build/include
# make install     and uninstall, installcheck, dist, distcheck, clean, distclean
# make demo        a kernel that prints, on the GPU if there is one
# make check       the tests; ARCHS="sm_11 sm_90" narrows the targets
# make check-long  the tests that take minutes: stalls, soak, NVIDIA's tools, Python hosts
# make fuzz        libFuzzer, for FUZZ_SECONDS each
# make bench       the speed tables; needs a GPU

ifneq ($(filter-out clean distclean,$(or $(MAKECMDGOALS),all)),)
include config.mk
endif

config.mk:
	./configure

VERSION := $(shell sed -n 's/.*KPRINTF_VERSION "\(.*\)"/\1/p' $(or $(srcdir),.)/include/kprintf.h)
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
tests = $(srcdir)/tests
export srcdir CC CXX NVCC NVCCFLAGS MAKE

.PHONY: all install uninstall installcheck dist distcheck clean distclean demo check check-long \
	check-matrix check-cpu check-gpu fuzz bench build-bench FORCE
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
.DEFAULT_GOAL = all

# ---- What is installed

SOURCES := $(wildcard $(addprefix $(srcdir)/,include/*.h include/*/*.h include/*/*/*.h compat/cu*))
HEADERS = kprintf.h cuPrintf.cuh cuPrintf.cu
GENERATED = $(addprefix build/include/,$(HEADERS))
PAGES := $(notdir $(wildcard $(srcdir)/docs/*.md $(srcdir)/docs/*.svg))

all: $(GENERATED)

$(GENERATED): build/include/%: $(SOURCES) $(srcdir)/compat/amalgamate.awk
	@mkdir -p $(@D)
	awk -v include=$(srcdir)/include -f $(srcdir)/compat/amalgamate.awk \
	    $(srcdir)/$(if $(filter kprintf.h,$*),include,compat)/$* >$@

# These name the prefix, which may be given to make itself.
PACKAGE_FILES = kprintf.pc kprintfConfig.cmake kprintfConfigVersion.cmake
$(addprefix build/,$(PACKAGE_FILES)): build/%: $(srcdir)/compat/%.in FORCE
	@mkdir -p $(@D)
	@includedir='$(includedir)' version=$(VERSION) awk -F @ \
	    '{ print NF == 3 ? $$1 ENVIRON[$$2] $$3 : $$0 }' $< >$@

# Calls $(1) with each file and the folder that it is installed in.
each_installed = \
	$(foreach file,$(GENERATED),$(call $(1),$(file),$(includedir))) \
	$(call $(1),build/kprintf.pc,$(datadir)/pkgconfig) \
	$(foreach file,$(filter %.cmake,$(PACKAGE_FILES)),$(call $(1),build/$(file),$(datadir)/cmake/kprintf)) \
	$(call $(1),$(srcdir)/docs/kprintf.3,$(mandir)/man3) \
	$(foreach page,$(PAGES),$(call $(1),$(srcdir)/docs/$(page),$(docdir)))

define install_file
	install -d '$(DESTDIR)$(2)' && install -m 644 $(1) '$(DESTDIR)$(2)'

endef

define remove_file
	rm -f '$(DESTDIR)$(2)/$(notdir $(1))'

endef

install: all $(addprefix build/,$(PACKAGE_FILES))
	$(call each_installed,install_file)

uninstall:
	$(call each_installed,remove_file)
	-rmdir '$(DESTDIR)$(datadir)/cmake/kprintf' '$(DESTDIR)$(docdir)'

installcheck: build/gpu
	@sh $(tests)/installed.sh '$(datadir)' >build/installed.log
	@$(SUMMARY) build/installed.log

DIST = kprintf-$(VERSION)

dist:
	tar -czf $(DIST).tar.gz -C $(srcdir) --transform 's,^,$(DIST)/,' --owner=0 --group=0 --sort=name \
	    compat include tests docs Makefile configure README.md ChangeLog

# Builds out of tree from the tarball, and checks that nothing is left behind.
DISTCHECK_GOAL = check
distcheck: dist
	rm -rf build/dist && mkdir -p build/dist/build && tar -xzf $(DIST).tar.gz -C build/dist
	cd build/dist/build && ../$(DIST)/configure --prefix="$$PWD/../prefix" $(if $(NVCC),,--without-cuda)
	for goal in $(DISTCHECK_GOAL) install installcheck uninstall distclean; do \
	    $(MAKE) -C build/dist/build $$goal || exit; done
	test -z "$$(find build/dist/build build/dist/prefix -type f)"
	rm -rf build/dist

clean:
	rm -rf build

distclean: clean
	rm -f config.mk config.log kprintf-*.tar.gz $(if $(wildcard include/kprintf.h),,Makefile)

# ---- Test programs: the same sources, for the GPU and for the CPU stand-in

WARNINGS = -Wall -Wextra $(WERROR)
TEST_INPUTS := $(SOURCES) $(wildcard $(tests)/*/*.h) config.mk
OLD_ARCHS = sm_10 sm_11 sm_12 sm_13
ARCHS = $(sort $(OLD_ARCHS)) $(filter-out $(OLD_ARCHS),$(TOOLKIT_ARCHS))

PROGRAMS = conformance text flushing lifecycle faults cuprintf values
lifecycle_PARTS = without_header after_macro no_hooks disabled
cuprintf_PARTS = cuprintf_other cuPrintf cuprintf_from_c
launches_PARTS = launches_other
vpath %.cu $(tests)/programs $(tests) $(srcdir)/compat
vpath %.c $(tests)/programs $(tests)/standin $(tests)/tools

build/tools/count-lines: count-lines.c $(TEST_INPUTS)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(WARNINGS) $(LDFLAGS) -o $@ $<

build/tools/has-gpu: has-gpu.c config.mk
	@mkdir -p $(@D)
	$(NVCC) $(NVCCFLAGS) -o $@ $<

# The GPU's compute capability and name; empty without one.
build/gpu: $(if $(NVCC),build/tools/has-gpu) FORCE
	@mkdir -p $(@D)
	@$(if $(NVCC),build/tools/has-gpu,true) >$@ || true

GPU_ARCH = sm_$(or $(firstword $(file <build/gpu)),$(lastword $(subst _, ,$(firstword $(TOOLKIT_ARCHS)))))
NVCC_COMMAND = $(NVCC) $(NVCCFLAGS) -Wno-deprecated-gpu-targets -I$(srcdir)/include -I$(srcdir)/compat \
	$(addprefix -Xcompiler ,$(WARNINGS)) $(if $(WERROR),-Werror all-warnings)

# $(1) is the build, $(2) its target and $(3) its flags.
define gpu_build
build/$(1)/%.o: %.cu $$(TEST_INPUTS) | build/gpu
	@mkdir -p $$(@D)
	$$(tests)/tools/nvcc-for $(2) $$@ $$(NVCC_COMMAND) $(3) $$(if $$(filter launches%,$$*),-rdc=true) $$<
build/$(1)/%.o: %.c $$(TEST_INPUTS)
	@mkdir -p $$(@D)
	$$(NVCC_COMMAND) -Xcompiler -std=c99 -c -o $$@ $$<
build/$(1)/%: LINK = $$(NVCC_COMMAND) -arch=$$(GPU_ARCH) $$(if $$(filter launches,$$(@F)),-rdc=true)
endef

$(eval $(call gpu_build,gpu-native,$$(GPU_ARCH)))
$(eval $(call gpu_build,gpu-buffered,$$(GPU_ARCH),-DKPRINTF_BUFFERED -O2))
$(foreach arch,$(OLD_ARCHS),$(eval $(call gpu_build,gpu-$(arch),$(arch),-DTARGET_1X)))

STANDIN_PARTS = devices failures fifo memory streams threads
STANDIN_FLAGS = -pthread -g -D_GNU_SOURCE -I$(tests)/standin -I$(srcdir)/include -I$(srcdir)/compat $(WARNINGS) \
	-DKPRINTF_HOLD_MEMORY=300000 -DKPRINTF_EXIT_PATIENCE=1000000ull -DKPRINTF_RECORD_PATIENCE=3000000ull
STANDIN_WRAPS = $(addprefix -Xlinker --wrap=,malloc calloc realloc posix_memalign pthread_create)
asan_FLAGS = -fsanitize=address,undefined -fno-sanitize-recover=all
tsan_FLAGS = -fsanitize=thread

# $(1) is the build, $(2) its architecture, $(3) its toolkit and $(4) its flags.
define standin_build
build/$(1)/%.o: %.cu $$(TEST_INPUTS)
	@mkdir -p $$(@D)
	sed '1i#line 1 "$$<"' $$< | sed -f $$(tests)/standin/launches.sed | \
	    $$(CXX) $$(STANDIN_FLAGS) $(4) -std=gnu++98 -Wno-unknown-pragmas -DKPRINTF_ARCH=$(2) \
	    -DCUDART_VERSION=$(3) -Ibuild/standin -I$$(<D) -include cuda_runtime.h -c -o $$@ -x c++ -
build/$(1)/%.o: %.c $$(TEST_INPUTS)
	@mkdir -p $$(@D)
	$$(CC) $$(STANDIN_FLAGS) $(4) -DCUDART_VERSION=$(3) -c -o $$@ $$<
$(addprefix build/$(1)/,$(addsuffix .o,$(PROGRAMS) demo)): build/standin/scenario.h
$(addprefix build/$(1)/,$(PROGRAMS) demo): $(STANDIN_PARTS:%=build/$(1)/%.o)
build/$(1)/%: LINK = $$(CXX) -pthread $(4) $$(STANDIN_WRAPS)
endef

build/standin/scenario.h: $(tests)/programs/scenario.h $(tests)/standin/launches.sed
	@mkdir -p $(@D)
	sed -f $(tests)/standin/launches.sed $< >$@

$(foreach tool,asan tsan, \
	$(eval $(call standin_build,$(tool)-native,900,13000,$($(tool)_FLAGS))) \
	$(eval $(call standin_build,$(tool)-sm_10,100,5000,$($(tool)_FLAGS) -DTARGET_1X)) \
	$(eval $(call standin_build,$(tool)-sm_11,110,6050,$($(tool)_FLAGS) -DTARGET_1X)))
$(eval $(call standin_build,cpu-native,900,13000,-O2))
OLD_TOOLKITS = 2030 3020 4000 5000 6050
$(foreach toolkit,$(OLD_TOOLKITS),$(eval $(call standin_build,cpu-$(toolkit),110,$(toolkit),-DTARGET_1X)))

GPU_BUILDS = $(if $(NVCC),gpu-native gpu-buffered $(addprefix gpu-,$(filter $(OLD_ARCHS),$(ARCHS))))
STANDIN_BUILDS = $(foreach tool,$(SANITIZERS),$(addprefix $(tool)-,native buffered sm_10 sm_11))

# $(1) is the build and $(2) the program. On the stand-in, both routes use one binary.
define program
build/$(1)/$(2): $(patsubst %,build/$(1)/%.o,$(2) $($(2)_PARTS))
	$$(LINK) -o $$@ $$^
build/$(1)/$(2).log: build/$(subst san-buffered,san-native,$(1))/$(2) build/tools/count-lines build/gpu FORCE
	@mkdir -p $$(@D)
	@sh $$(tests)/programs/$(2).sh $(1) >$$@
endef

$(foreach build,$(sort $(GPU_BUILDS) $(STANDIN_BUILDS) gpu-native cpu-native $(OLD_TOOLKITS:%=cpu-%)), \
	$(foreach name,$(PROGRAMS) launches demo,$(eval $(call program,$(build),$(name)))))

demo: build/gpu
	@build=cpu-native where="the CPU stand-in, as there is no GPU"; \
	if [ -s build/gpu ]; then build=gpu-native where="the GPU ($$(cut -d ' ' -f 2- build/gpu))"; fi; \
	$(MAKE) -s $(JOBS) build/$$build/demo && echo "Running tests/demo.cu on $$where:" && build/$$build/demo

# ---- Tests. Each log has a PASS, FAIL or SKIP line for each test.

SUMMARY = awk -f $(tests)/tools/summary.awk
UNIT_SOURCES := $(wildcard $(tests)/unit/*.c)

build/units-%: $(UNIT_SOURCES) $(STANDIN_PARTS:%=build/cpu-native/%.o) $(TEST_INPUTS)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(STANDIN_FLAGS) -UKPRINTF_HOLD_MEMORY $($*_FLAGS) $(CHECK_CFLAGS) $(LDFLAGS) -o $@ \
	    $(filter %.c %.o,$^) $(STANDIN_WRAPS) $(CHECK_LIBS) -lm

build/unit-%.log: $(if $(CHECK_LIBS),build/units-%) FORCE
	@$(if $(CHECK_LIBS),$< "units ($*)",echo "SKIP: units: install libcheck and run configure again") >$@

build/matrix/%.log: $(GENERATED) build/gpu FORCE
	@mkdir -p $(@D)
	@WARNINGS='$(WARNINGS)' sh $(tests)/matrix/$(firstword $(subst -, ,$*)).sh $(word 2,$(subst -, ,$*)) >$@

build/%.log: $(tests)/%.sh $(GENERATED) build/tools/count-lines build/gpu FORCE
	@sh $< >$@

build/old_toolkits.log: $(OLD_TOOLKITS:%=build/cpu-%/cuprintf)
build/long.log: build/cpu-native/flushing build/cpu-native/text \
	$(if $(NVCC),$(PROGRAMS:%=build/gpu-native/%) build/gpu-sm_10/flushing build/gpu-sm_11/flushing)

logs_of = $(foreach build,$(1),$(PROGRAMS:%=build/$(build)/%.log))
MATRIX_LOGS = $(if $(NVCC),$(ARCHS:%=build/matrix/target-%.log) \
	$(patsubst %,build/matrix/%.log,options neighbours rules clang))
GPU_LOGS = $(call logs_of,$(GPU_BUILDS)) \
	$(if $(NVCC),build/gpu-native/launches.log build/gpu-buffered/launches.log build/linking.log build/manual.log)
CPU_LOGS = $(call logs_of,$(STANDIN_BUILDS)) build/old_toolkits.log build/report.log \
	$(patsubst %,build/unit-%.log,plain $(filter asan,$(SANITIZERS)))

check: LOGS = $(GPU_LOGS) $(CPU_LOGS) $(MATRIX_LOGS) build/packaging.log
check-gpu: LOGS = $(GPU_LOGS)
check-cpu: LOGS = $(CPU_LOGS)
check-matrix: LOGS = $(MATRIX_LOGS)
check-long: LOGS = build/long.log $(if $(NVCC),build/python.log)
check check-gpu check-cpu check-matrix check-long:
	@$(MAKE) -s -k $(JOBS) $(LOGS)
	@$(if $(NVCC),,echo "SKIP: all that needs the CUDA Toolkit";) \
	$(foreach tool,$(filter-out $(SANITIZERS),asan tsan),echo "SKIP: the stand-in under $(tool)";) \
	$(SUMMARY) $(LOGS)

# ---- Fuzzing and benchmarks

FUZZ_CC = clang
FUZZ_SECONDS = 600

build/fuzz/%: $(tests)/fuzz/%.c $(TEST_INPUTS)
	@mkdir -p $@.corpus
	$(FUZZ_CC) -O2 -g $(WARNINGS) $(asan_FLAGS) -fsanitize=fuzzer -I$(srcdir)/include -o $@ $<

fuzz: build/fuzz/format build/fuzz/reader
	for target in $^; do $$target -seed=1 -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=10 \
	    -verbosity=0 -print_final_stats=1 -artifact_prefix=$$target- $$target.corpus || exit; done

BENCHMARKS = print-native print-kprintf print-unoptimised print-sm_10 print-sm_11 costs-native \
	costs-kprintf values-kprintf

build/bench/%: $(wildcard $(tests)/bench/*.cu) $(TEST_INPUTS) | build/gpu
	@mkdir -p $(@D)
	$(tests)/tools/nvcc-for $(if $(findstring sm_,$*),$(lastword $(subst -, ,$*)),$(GPU_ARCH)) $@.o \
	    $(NVCC_COMMAND) $(if $(findstring unoptimised,$*),,-O2) $(if $(findstring native,$*),-DNATIVE) \
	    $(tests)/bench/$(firstword $(subst -, ,$*)).cu
	$(NVCC_COMMAND) -arch=$(GPU_ARCH) -o $@ $@.o

build-bench: $(GENERATED) $(BENCHMARKS:%=build/bench/%)

bench: build/gpu
	@test -s build/gpu || { echo "make bench needs a GPU"; exit 1; }
	@$(MAKE) -s $(JOBS) build-bench
	@sh $(tests)/bench/run.sh
