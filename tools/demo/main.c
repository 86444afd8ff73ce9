/* Shows the library at work: its results checked, and its speed beside a peer's. */
#include <gf2n/gf2n.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demo.h"

enum { LEAST_MEBIBYTES = K + M, USUAL_MEBIBYTES = 1024, MOST_MEBIBYTES = 3999 };

static int refuse_usage(void) {
    fprintf(stderr,
            "Usage: gf2n-demo [--memory MIB] [FILE]\n\n"
            "Encodes FILE, or else this program, repeated or cut to fill the stripes. These take\n"
            "from %d to %d MiB, and %d unless told. Too few will fit in the caches.\n",
            LEAST_MEBIBYTES, MOST_MEBIBYTES, USUAL_MEBIBYTES);
    return 2;
}

static int show(const store *s) {
    const char *features = gf2n_cpu_features();
    printf("libgf2n %s\nCPU features in use: %s\n", gf2n_version(),
           *features != '\0' ? features : "none");
    if (show_arithmetic() && show_erasure_coding(s))
        return 0;
    fputs("gf2n-demo: a result was wrong\n", stderr);
    return 1;
}

int main(int argc, char **argv) {
    const char *path = NULL;
    unsigned long mebibytes = USUAL_MEBIBYTES;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--memory") == 0 && i + 1 < argc) {
            char *end = NULL;
            mebibytes = strtoul(argv[++i], &end, 10);
            if (*end != '\0' || mebibytes < LEAST_MEBIBYTES || mebibytes > MOST_MEBIBYTES)
                return refuse_usage();
        } else if (argv[i][0] == '-' || path != NULL) {
            return refuse_usage();
        } else {
            path = argv[i];
        }
    }

    store s;
    if (path == NULL && strchr(argv[0], '/') == NULL)
        return refuse_usage(); /* it came from the PATH, and cannot tell where it is */
    const char *problem = load_store(&s, path != NULL ? path : argv[0], mebibytes / (K + M));
    if (problem != NULL)
        fprintf(stderr, "gf2n-demo: %s: %s\n", s.path, problem);
    const int status = problem != NULL ? 2 : show(&s);
    free(s.bytes);
    return status;
}
