package dev.graft.text;

import org.jspecify.annotations.Nullable;

/**
 * A column that only the sentence's source format has, such as CoNLL-2009's PLEMMA, kept so that it
 * can be written back.
 *
 * @param describes the column whose replacement makes this one stale; null for the roles
 * @param values the words' cells; in CoNLL-U Plus, those of ranges and empty nodes follow
 */
public record ExtraColumn(String name, @Nullable Column describes, String[] values) {}
