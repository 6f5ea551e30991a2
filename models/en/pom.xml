<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.graft</groupId>
    <artifactId>graft-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>graft-model-en</artifactId>
  <description>The bundled English model</description>

  <licenses>
    <license>
      <name>CC-BY-SA-4.0</name>
      <url>https://creativecommons.org/licenses/by-sa/4.0/</url>
    </license>
  </licenses>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>dev/graft/models</targetPath>
        <includes>
          <include>en.graft</include>
          <include>README.md</include>
        </includes>
      </resource>
      <resource>
        <directory>..</directory>
        <targetPath>dev/graft/models</targetPath>
        <includes>
          <include>WORD-LISTS.txt</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- Weights hardly shrink, and inflating them would slow every start. -->
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
