/** Reads and steers the gmp scheduler from inside the application. */
@NullMarked
package dev.gmp;

import org.jspecify.annotations.NullMarked;
