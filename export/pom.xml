<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.compileml4j</groupId>
    <artifactId>compileml4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>compileml4j-export</artifactId>
  <description>Writes an artifact as a scorecard, SQL, COBOL, Java or C.</description>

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
      <artifactId>compileml4j-model</artifactId>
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
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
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
        <dependency>
          <groupId>com.microsoft.onnxruntime</groupId>
          <artifactId>onnxruntime</artifactId>
          <version>1.29.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
