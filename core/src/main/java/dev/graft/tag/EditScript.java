package dev.graft.tag;

/** Turns a form into its lemma by replacing both ends: "ge|mach|t" becomes "mach|en". */
record EditScript(String oldPrefix, String newPrefix, String oldSuffix, String newSuffix) {
  static final EditScript IDENTITY = new EditScript("", "", "", "");

  /** A shorter common part that does not start both words is chance. */
  private static final int SHORTEST_STEM = 3;

  private static final int LONGEST_PREFIX = 8;

  /** The script that keeps the longest common part of two words. */
  static EditScript between(String form, String lemma) {
    int formStart = 0;
    int lemmaStart = 0;
    int stem = common(form, 0, lemma, 0);
    for (int i = 0; i <= LONGEST_PREFIX && i + stem < form.length(); i++) {
      for (int j = 0; j <= LONGEST_PREFIX && j + stem < lemma.length(); j++) {
        int length = common(form, i, lemma, j);
        if (length > stem && length >= SHORTEST_STEM) {
          stem = length;
          formStart = i;
          lemmaStart = j;
        }
      }
    }
    return new EditScript(
        form.substring(0, formStart),
        lemma.substring(0, lemmaStart),
        form.substring(formStart + stem),
        lemma.substring(lemmaStart + stem));
  }

  /** The length of the common part from these places on, in whole code points. */
  private static int common(String first, int i, String second, int j) {
    int length = 0;
    while (i + length < first.length()
        && j + length < second.length()
        && !Character.isLowSurrogate(first.charAt(i))
        && first.codePointAt(i + length) == second.codePointAt(j + length)) {
      length += Character.charCount(first.codePointAt(i + length));
    }
    return length;
  }

  static EditScript parse(String name) {
    String[] fields = name.split("\t", -1);
    return new EditScript(fields[0], fields[1], fields[2], fields[3]);
  }

  String name() {
    return String.join("\t", oldPrefix, newPrefix, oldSuffix, newSuffix);
  }

  /** Whether a form in lower case has the ends to replace, and leaves a lemma. */
  boolean fits(String lower) {
    int stem = lower.length() - oldPrefix.length() - oldSuffix.length();
    return (stem > 0 || (stem == 0 && !newSuffix.isEmpty()))
        && lower.endsWith(oldSuffix)
        && lower.startsWith(oldPrefix);
  }

  String apply(String form) {
    String stem = form.substring(oldPrefix.length(), form.length() - oldSuffix.length());
    return newPrefix.isEmpty() && newSuffix.isEmpty() ? stem : newPrefix + stem + newSuffix;
  }
}
