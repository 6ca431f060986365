/** The loads that run inside a measured JVM. */
@NullMarked
package dev.gmp.bench.workload;

import org.jspecify.annotations.NullMarked;
