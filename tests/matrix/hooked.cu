/* Makes each call that has a hook. Never run: the test reads which symbols the function uses. */
#include <kprintf.h>

extern "C" void make_each_call(void *p, cudaStream_t stream, cudaEvent_t event, cudaArray_t array,
                               cudaGraphExec_t graph, cudaHostFn_t function,
                               cudaStreamCallback_t callback, cudaMemcpyKind kind)
{
    const void *constant = p;
    cudaLaunchKernel(constant, 1, 1, NULL, 0, stream);
    cudaLaunchCooperativeKernel(constant, 1, 1, NULL, 0, stream);
    cudaLaunchKernelExC((cudaLaunchConfig_t *)p, constant, NULL);
    cudaGraphLaunch(graph, stream);
    cudaLaunchHostFunc(stream, function, p);
    cudaStreamAddCallback(stream, callback, p, 0);
    cudaDeviceSynchronize();
    cudaDeviceReset();
    cudaStreamSynchronize(stream);
    cudaEventSynchronize(event);
    cudaStreamQuery(stream);
    cudaEventQuery(event);
    cudaMemcpy(p, p, 1, kind);
    cudaMemcpyToSymbol(constant, p, 1, 0, kind);
    cudaMemcpyFromSymbol(p, constant, 1, 0, kind);
    cudaMemcpy2D(p, 1, p, 1, 1, 1, kind);
    cudaMemcpy3D((cudaMemcpy3DParms *)p);
    cudaMemcpy2DToArray(array, 0, 0, p, 1, 1, 1, kind);
    cudaMemcpy2DFromArray(p, 1, array, 0, 0, 1, 1, kind);
    cudaMemcpy2DArrayToArray(array, 0, 0, array, 0, 0, 1, 1, kind);
    cudaMemcpyPeer(p, 0, p, 1, 1);
    cudaMemcpy3DPeer((cudaMemcpy3DPeerParms *)p);
    cudaGetLastError();
    cudaPeekAtLastError();
}
