/** The commands that read recordings. They stream, so their memory does not grow with the number of events. */
@NullMarked
package dev.gmp.cli.recording;

import org.jspecify.annotations.NullMarked;
