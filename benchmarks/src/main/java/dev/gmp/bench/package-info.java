/** The bench command: what is measured, on which sides, and in what order. */
@NullMarked
package dev.gmp.bench;

import org.jspecify.annotations.NullMarked;
