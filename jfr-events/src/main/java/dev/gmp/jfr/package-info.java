/**
 * The scheduler's JFR events. Their names and fields are a stored format, described in docs/events.md: add to it, and
 * never change or remove.
 */
@NullMarked
package dev.gmp.jfr;

import org.jspecify.annotations.NullMarked;
