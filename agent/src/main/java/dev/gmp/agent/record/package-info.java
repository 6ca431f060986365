/** Connects the scheduler to JFR. */
@NullMarked
package dev.gmp.agent.record;

import org.jspecify.annotations.NullMarked;
