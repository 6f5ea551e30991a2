package dev.graft.text;

/** One written token that stands for the words {@code first} to {@code last}, such as "della". */
public record MultiwordToken(int first, int last, String form, String misc) {}
