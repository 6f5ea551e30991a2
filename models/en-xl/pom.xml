<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.graft</groupId>
    <artifactId>graft-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>graft-model-en-xl</artifactId>
  <description>The bundled English model that reads roberta-base</description>

  <licenses>
    <license>
      <name>CC-BY-SA-4.0</name>
      <url>https://creativecommons.org/licenses/by-sa/4.0/</url>
    </license>
  </licenses>

  <dependencies>
    <dependency>
      <groupId>dev.graft</groupId>
      <artifactId>graft-encoder</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>dev/graft/models</targetPath>
        <includes>
          <include>en-xl.graft</include>
        </includes>
      </resource>
      <resource>
        <directory>.</directory>
        <targetPath>dev/graft/models/en-xl</targetPath>
        <includes>
          <include>README.md</include>
        </includes>
      </resource>
      <resource>
        <directory>..</directory>
        <targetPath>dev/graft/models/en-xl</targetPath>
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
