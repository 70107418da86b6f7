<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.compileml4j</groupId>
    <artifactId>compileml4j-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <!-- A module of its own, because an SBOM gives no hash for the jar of the module that makes it. -->
  <artifactId>compileml4j-archive</artifactId>
  <packaging>pom</packaging>
  <description>The compileml command, with every library that it needs.</description>

  <properties>
    <archive.name>compileml-${project.version}</archive.name>
    <archive.directory>${project.basedir}/../cli/target</archive.directory>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.compileml4j</groupId>
      <artifactId>compileml4j-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.cyclonedx</groupId>
        <artifactId>cyclonedx-maven-plugin</artifactId>
        <version>2.9.3</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>makeBom</goal>
            </goals>
            <configuration>
              <projectType>application</projectType>
              <includeProvidedScope>false</includeProvidedScope>
              <outputFormat>json</outputFormat>
              <outputDirectory>${archive.directory}</outputDirectory>
              <outputName>${archive.name}.cdx</outputName>
              <skipAttach>true</skipAttach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>assembly.xml</descriptors>
              <outputDirectory>${archive.directory}</outputDirectory>
              <finalName>${archive.name}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <!-- Offline, Maven skips the SBOM. The build must then fail, and not ship that of an earlier build. -->
          <execution>
            <id>earlier-build</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete>
                  <fileset dir="${archive.directory}" includes="${archive.name}.*"/>
                </delete>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>checksum</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- The pattern is the line that sha256sum writes. -->
                <checksum file="${archive.directory}/${archive.name}.zip" algorithm="SHA-256" fileext=".sha256"
                          pattern="{0}  {1}" forceoverwrite="true"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
