<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.compileml4j</groupId>
    <artifactId>compileml4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>compileml4j-server</artifactId>
  <description>Answers decisions over HTTP, each from a durable log.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <prometheus.version>1.10.0</prometheus.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-scoring</artifactId>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
      <exclusions>
        <!-- Scanning for annotations brings seventeen jars, and nothing here is found that way. -->
        <exclusion>
          <groupId>org.eclipse.jetty.ee10</groupId>
          <artifactId>jetty-ee10-annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-core</artifactId>
      <version>${prometheus.version}</version>
      <exclusions>
        <!-- For exemplars, which are turned off. -->
        <exclusion>
          <groupId>io.prometheus</groupId>
          <artifactId>prometheus-metrics-tracer-initializer</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <version>${prometheus.version}</version>
    </dependency>
    <!-- The server reports in its own words. Jetty's messages may quote a request, which is personal data. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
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
          <groupId>io.swagger.parser.v3</groupId>
          <artifactId>swagger-parser-v3</artifactId>
          <version>2.1.49</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.networknt</groupId>
          <artifactId>json-schema-validator</artifactId>
          <version>2.0.8</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
