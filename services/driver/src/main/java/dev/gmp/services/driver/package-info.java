/** Starts the sample services in processes of their own, and loads them over loopback. */
@NullMarked
package dev.gmp.services.driver;

import org.jspecify.annotations.NullMarked;
