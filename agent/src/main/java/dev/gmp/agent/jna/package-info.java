/** What the bundled JNA calls in place of java.util.logging, the system properties and its library loader. */
@NullMarked
package dev.gmp.agent.jna;

import org.jspecify.annotations.NullMarked;
