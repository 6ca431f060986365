/**
 * Go's scheduler in plain Java. A {@link dev.gmp.scheduler.Task} is a G, a {@link dev.gmp.scheduler.Machine} an M and a
 * {@code Processor} a P. Three protocols carry it: waking ({@code Idling}), retaking ({@code Tenure}) and listing timers
 * ({@code Timers}).
 */
@NullMarked
package dev.gmp.scheduler;

import org.jspecify.annotations.NullMarked;
