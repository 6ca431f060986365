/** What the agent in a running JVM tells the command line. */
@NullMarked
package dev.gmp.cli.wire;

import org.jspecify.annotations.NullMarked;
