/** Runs the JDK's virtual threads on the scheduler: the other end of the hooks. */
@NullMarked
package dev.gmp.agent.runtime;

import org.jspecify.annotations.NullMarked;
