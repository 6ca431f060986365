/** All that the application can see of the agent: its entry points, the option parser and a class loader. */
@NullMarked
package dev.gmp.launcher;

import org.jspecify.annotations.NullMarked;
