/** The ways to look at the running scheduler and steer it: JMX, schedtrace, the library and the command line. */
@NullMarked
package dev.gmp.agent.manage;

import org.jspecify.annotations.NullMarked;
