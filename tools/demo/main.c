/* Shows the library at work: its results checked, and its speed beside a peer's. */
#include <gf2n/gf2n.h>

#include <stdio.h>

#include "demo.h"

int main(void) {
    const char *features = gf2n_cpu_features();
    printf("libgf2n %s\nCPU features in use: %s\n", gf2n_version(),
           *features != '\0' ? features : "none");
    if (show_arithmetic() && show_erasure_coding())
        return 0;
    fputs("gf2n-demo: a result was wrong\n", stderr);
    return 1;
}
