/** The sample service on Helidon. */
@NullMarked
package dev.gmp.services.helidon;

import org.jspecify.annotations.NullMarked;
