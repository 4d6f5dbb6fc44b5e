/* Programs include this file, or compile it on its own, or both. Either way it is the header. */
#include "cuPrintf.cuh"
