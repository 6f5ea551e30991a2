package dev.graft.text;

/**
 * A column that only the sentence's source format has, such as CoNLL-2009's PLEMMA, kept so that it
 * can be written back.
 *
 * @param describes the column whose replacement makes this one stale
 */
public record ExtraColumn(String name, Column describes, String[] values) {}
