/** The bundled models' tokenizer and lemmatizer: their last step of training, and their scores. */
@NullMarked
package dev.graft.bench.text;

import org.jspecify.annotations.NullMarked;
