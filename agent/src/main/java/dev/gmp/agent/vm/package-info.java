/** Reaches into HotSpot itself. Every step is checked, and a JVM that differs is left alone. */
@NullMarked
package dev.gmp.agent.vm;

import org.jspecify.annotations.NullMarked;
