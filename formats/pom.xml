<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.compileml4j</groupId>
    <artifactId>compileml4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>compileml4j-formats</artifactId>
  <description>Reads other tools' model files.</description>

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
      <artifactId>compileml4j-stats</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-model</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-util-onnx</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jpmml</groupId>
      <artifactId>pmml-model</artifactId>
    </dependency>
    <dependency>
      <groupId>org.glassfish.jaxb</groupId>
      <artifactId>jaxb-runtime</artifactId>
    </dependency>
  </dependencies>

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
