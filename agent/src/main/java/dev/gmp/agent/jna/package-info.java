/** What the bundled JNA calls in place of java.util.logging, the system properties, its cleaner and its loader. */
@NullMarked
package dev.gmp.agent.jna;

import org.jspecify.annotations.NullMarked;
