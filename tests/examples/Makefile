NVCC = nvcc

demo: demo.cu
	$(NVCC) $(shell pkg-config --cflags kprintf) -o $@ $<
