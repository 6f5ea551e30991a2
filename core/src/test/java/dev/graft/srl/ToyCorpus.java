package dev.graft.srl;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Generated sentences of the form "cats chased dogs today", with trees and roles. */
public final class ToyCorpus {
  public static final List<String> VERBS = List.of("chase", "watch", "follow", "help", "call");
  private static final List<String> NOUNS = List.of("cats", "dogs", "judges", "clerks", "cells");

  private ToyCorpus() {}

  /** The source domain: every verb has sense 01, an ARG0 and an ARG1. */
  public static List<Sentence> source(int size) {
    return generate(size, VERBS, "01", "ARG0", "ARG1");
  }

  public static List<Sentence> generate(
      int size, List<String> verbs, String sense, String subjectRole, String objectRole) {
    Random random = new Random(size);
    List<Sentence> sentences = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      String verb = verbs.get(i % verbs.size());
      String subject = NOUNS.get(random.nextInt(NOUNS.size()));
      String object = NOUNS.get(random.nextInt(NOUNS.size()));
      List<Argument> arguments =
          List.of(
              new Argument(1, subjectRole),
              new Argument(2, "V"),
              new Argument(3, objectRole),
              new Argument(4, subjectRole.startsWith("ARG") ? "ARGM-TMP" : "AM-TMP"));
      sentences.add(
          Sentence.of(subject, verb + "-ed", object, "today")
              .column(Column.LEMMA, subject, verb, object, "today")
              .column(Column.UPOS, "NOUN", "VERB", "NOUN", "ADV")
              .column(Column.XPOS, "NNS", "VBD", "NNS", "RB")
              .tree(new int[] {2, 0, 2, 2}, new String[] {"nsubj", "root", "obj", "advmod"})
              .propositions(List.of(new Proposition(2, verb + "." + sense, arguments)))
              .build());
    }
    return sentences;
  }
}
