package dev.graft.format;

import dev.graft.text.DocumentInfo;

/** A document with the text in which its offsets count. */
public record WholeText(DocumentInfo document, String text) {}
