/** The sample service on Jetty. */
@NullMarked
package dev.gmp.services.jetty;

import org.jspecify.annotations.NullMarked;
