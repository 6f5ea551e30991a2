package dev.graft.cli.report;

import dev.graft.experiment.Curves;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;

/** One measure's learning curves as an SVG plot of the means. */
public final class CurvePlot {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {
    0x777777, 0xe69f00, 0x56b4e9, 0x009e73, 0xcc79a7, 0x0072b2, 0xd55e00, 0x000000
  };

  private CurvePlot() {}

  public static String svg(Curves curves, String measure, String unit) {
    System.setProperty("java.awt.headless", "true");
    XYChart chart =
        new XYChartBuilder().width(760).height(440).xAxisTitle(unit).yAxisTitle(measure).build();
    XYStyler style = chart.getStyler();
    style.setChartBackgroundColor(Color.WHITE);
    style.setLegendPosition(Styler.LegendPosition.InsideSE).setLegendBorderColor(Color.LIGHT_GRAY);
    style.setSeriesColors(Arrays.stream(COLOURS).mapToObj(Color::new).toArray(Color[]::new));
    // A dashed line would be written dash by dash.
    style.setPlotGridLinesColor(new Color(0xe0e0e0)).setPlotGridLinesStroke(new BasicStroke(1));
    style.setLocale(Locale.ROOT);
    // Sizes grow by factors, so each gets one step of the axis.
    List<Integer> sizes = curves.sizes();
    style.setXAxisTickMarkSpacingHint(600 / (sizes.size() + 1));
    style.setxAxisTickLabelsFormattingFunction(
        x ->
            Math.abs(x - Math.rint(x)) < 1e-6 && x >= 0 && x < sizes.size()
                ? sizes.get((int) Math.rint(x)).toString()
                : " ");
    for (String series : curves.series()) {
      List<Integer> steps = new ArrayList<>();
      List<Double> means = new ArrayList<>();
      for (int step = 0; step < sizes.size(); step++) {
        Curves.Summary summary = curves.summary(measure, series, sizes.get(step));
        if (summary != null) {
          steps.add(step);
          means.add(summary.mean());
        }
      }
      if (!steps.isEmpty()) {
        chart.addSeries(series, steps, means);
      }
    }
    return svg(chart);
  }

  private static String svg(XYChart chart) {
    StringWriter out = new StringWriter();
    try {
      SVGGraphics2D canvas =
          new SVGGraphics2D(
              DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument());
      canvas.setSVGCanvasSize(new Dimension(chart.getWidth(), chart.getHeight()));
      chart.paint(canvas, chart.getWidth(), chart.getHeight());
      canvas.stream(out, /* useCss= */ false);
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    return out.toString();
  }
}
