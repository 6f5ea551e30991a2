/** What the two HTTP servers, {@code serve} and the workbench, have in common. */
@NullMarked
package dev.graft.http;

import org.jspecify.annotations.NullMarked;
