/** Starts the agent's parts, inside its own module. */
@NullMarked
package dev.gmp.agent;

import org.jspecify.annotations.NullMarked;
