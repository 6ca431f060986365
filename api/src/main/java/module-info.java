/** What Go's {@code runtime} package offers, for applications that run on gmp. Start at {@link dev.gmp.Gmp}. */
module dev.gmp {
    requires static org.jspecify;

    exports dev.gmp;
}
