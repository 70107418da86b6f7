<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.compileml4j</groupId>
    <artifactId>compileml4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>compileml4j-compiler</artifactId>
  <description>Trains or imports trees, then quantizes, bands, calibrates and seals them.</description>

  <properties>
    <!-- Training is long enough to repay the optimising JIT. -->
    <unit.jvm>-XX:+UseSerialGC</unit.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-data</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-scoring</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-stats</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-model</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- Gives version.txt the version, which artifacts record. -->
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>

  <profiles>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.compileml4j</groupId>
          <artifactId>compileml4j-testkit</artifactId>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
