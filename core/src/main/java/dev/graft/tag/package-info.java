/** Internal, and free to change in any release: the tagger and lemmatizer. */
@NullMarked
package dev.graft.tag;

import org.jspecify.annotations.NullMarked;
