/** The entry point of {@code java -jar gmp-agent.jar}, and what its commands share. */
@NullMarked
package dev.gmp.cli;

import org.jspecify.annotations.NullMarked;
