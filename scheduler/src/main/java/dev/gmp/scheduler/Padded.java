package dev.gmp.scheduler;

/**
 * Puts a cache line in front of a subclass's fields, so that objects of different Ms that the collector packs together
 * share none. The JVM ignores {@code @Contended} outside the boot loader.
 */
abstract class Padded {
    int headerGap;
    long pad1;
    long pad2;
    long pad3;
    long pad4;
    long pad5;
    long pad6;
    long pad7;
}
