/** Linux through JNA, on x86-64 and AArch64: the poller, sysmon's alarm, and thread priorities. */
@NullMarked
package dev.gmp.linux;

import org.jspecify.annotations.NullMarked;
