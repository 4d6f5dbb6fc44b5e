/* The other files of the lifecycle program. */
#ifndef OTHER_FILES_H
#define OTHER_FILES_H

/* without_header.cu */
void print_without_header(void);
void reset_without_header(void);
void synchronize_without_header(void);
cudaError_t last_error_without_header(void);

/* after_macro.cu */
void print_after_macro(unsigned line);

/* no_hooks.cu and disabled.cu */
void print_without_hooks(unsigned line);
void print_disabled(void);

#endif
