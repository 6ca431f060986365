/** The sample service on Spring Boot. */
@NullMarked
package dev.gmp.services.spring;

import org.jspecify.annotations.NullMarked;
