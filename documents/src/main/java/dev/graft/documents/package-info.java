/** Internal, and free to change in any release: the prose of PDF, Word, HTML and Markdown files. */
@NullMarked
package dev.graft.documents;

import org.jspecify.annotations.NullMarked;
