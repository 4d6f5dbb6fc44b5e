/* Stands in for MATLAB: loads a shared object, calls it, unloads it, and does so again. */
#include "../programs/require.h"

#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>

static pthread_t main_thread;

/* The command window is stderr. */
int mexPrintf(const char *format, ...)
{
    va_list arguments;
    REQUIRE(pthread_equal(pthread_self(), main_thread));
    va_start(arguments, format);
    int length = vfprintf(stderr, format, arguments);
    va_end(arguments);
    return length;
}

static int count_threads(void)
{
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    while (readdir(tasks))
        count++;
    closedir(tasks);
    return count;
}

int main(int argc, char **argv)
{
    int threads = 0;
    REQUIRE(argc == 2);
    main_thread = pthread_self();
    for (int call = 0; call < 3; call++) {
        void *object = dlopen(argv[1], RTLD_NOW);
        REQUIRE(object);
        int (*function)(int) = (int (*)(int))dlsym(object, "mexFunction");
        CHECK(function(call));
        int while_loaded = count_threads();
        CHECK(dlclose(object));
        REQUIRE(!dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
        REQUIRE(count_threads() < while_loaded && (!call || count_threads() <= threads));
        threads = count_threads();
    }
    return 0;
}
