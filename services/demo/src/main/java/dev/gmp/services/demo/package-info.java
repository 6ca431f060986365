/** The program behind ./demo. */
@NullMarked
package dev.gmp.services.demo;

import org.jspecify.annotations.NullMarked;
