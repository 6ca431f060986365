/** What the sample services share, so that they differ only in their framework. */
@NullMarked
package dev.gmp.services;

import org.jspecify.annotations.NullMarked;
