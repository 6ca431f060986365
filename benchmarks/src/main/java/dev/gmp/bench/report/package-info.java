/** Results: their file, tables and chart. */
@NullMarked
package dev.gmp.bench.report;

import org.jspecify.annotations.NullMarked;
