/* libgf2n: arithmetic in the binary fields GF(2^n). This header includes all the others
 * but inline.h.
 *
 * These rules hold for every function.
 *
 * Results.   The basis decides the bits. The backend and the CPU decide only the speed.
 * Elements.  In memory an element is ceil(n/8) bytes, little-endian on every host, and arrays have
 *            no padding. Bit i is the coefficient of x^i. Bits at or above n are ignored on input
 *            and zero on output.
 * Buffers.   They need no alignment. A count or size of zero is valid, and its buffer may be NULL.
 *            Inputs are never written. An output may be exactly one of the inputs, but must not
 *            overlap one in part. A single-element argument is read first and written last, so it
 *            may lie inside an array.
 * Zero.      The inverse of 0 is 0, anything divided by 0 is 0, and 0^0 is 1.
 * Timing.    Constant time means that no branch and no address depends on an element, an exponent
 *            or a caller's matrix. Sizes and the returned status are public. It holds for typed
 *            functions without _vartime in their name, and on handles for which
 *            gf2n_field_is_constant_time is true, unless the function says "variable time".
 *            An instruction's own time is up to the CPU: Arm and Intel vouch for it only in their
 *            DIT and DOITM modes, and the library turns neither on.
 * Threads.   There is no init call. Objects never change once made, so threads may share them.
 *            A field must outlive what was made from it.
 * Errors.    The library never aborts or prints. Arithmetic never allocates, except for the tables
 *            of a large field's _vartime functions. What can fail returns a gf2n_status and checks
 *            its arguments, NULL included. On failure nothing is written, except where stated, and
 *            *out is NULL. Other functions check nothing.
 *            Every _free function accepts NULL.
 * Enums.     Their values never change, and a later version may add more at the end.
 */
#ifndef GF2N_GF2N_H
#define GF2N_GF2N_H

#include <gf2n/core.h>
#include <gf2n/erasure.h>
#include <gf2n/fft.h>
#include <gf2n/field.h>
#include <gf2n/hash.h>
#include <gf2n/iso.h>
#include <gf2n/matrix.h>
#include <gf2n/poly.h>
#include <gf2n/rs.h>
#include <gf2n/typed.h>

#endif
