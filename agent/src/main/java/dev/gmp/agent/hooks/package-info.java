/**
 * What the agent changes in the JDK's classes. Each hook calls {@code jdk.internal.vm.GmpBridge}, and what differs
 * between JDK 21 and 25 is decided here.
 */
@NullMarked
package dev.gmp.agent.hooks;

import org.jspecify.annotations.NullMarked;
