package dev.graft.cli;

import picocli.CommandLine.Command;

@Command(
    name = "experiment",
    description = "Measure learning curves, as a table and a plot.",
    subcommands = {AdaptationCommand.class, ActiveCommand.class})
final class ExperimentCommand {}
