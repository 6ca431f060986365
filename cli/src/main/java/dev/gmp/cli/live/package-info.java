/** The commands that look into a running JVM. */
@NullMarked
package dev.gmp.cli.live;

import org.jspecify.annotations.NullMarked;
