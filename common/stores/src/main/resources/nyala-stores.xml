<!-- Where Nyala's defaults for the connectors differ from Hadoop's. core-site.xml overrides them. -->
<configuration>
  <!-- Google's own connector, which cannot parse the sizes that Hadoop gives for its copy of it. -->
  <property><name>fs.gs.impl</name><value>com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem</value></property>
  <property><name>fs.gs.block.size</name><value>67108864</value></property>
  <property><name>fs.gs.rewrite.max.chunk.size</name><value>536870912</value></property>
  <property><name>fs.gs.inputstream.inplace.seek.limit</name><value>8388608</value></property>
  <property><name>fs.gs.inputstream.min.range.request.size</name><value>2097152</value></property>

  <!-- GOOGLE_APPLICATION_CREDENTIALS, and else the machine's account. -->
  <property><name>fs.gs.auth.type</name><value>APPLICATION_DEFAULT</value></property>

  <!-- Each open file holds these, and a query reserves 5 MB for it. -->
  <property><name>fs.gs.outputstream.buffer.size</name><value>0</value></property>
  <property><name>fs.gs.outputstream.upload.chunk.size</name><value>4194304</value></property>

  <!-- Glue and EMR write s3 for s3a. -->
  <property><name>fs.s3.impl</name><value>org.apache.hadoop.fs.s3a.S3AFileSystem</value></property>

  <!-- The keys in core-site.xml, and else the whole chain of the SDK. -->
  <property><name>fs.s3a.aws.credentials.provider</name><value>org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider</value></property>

  <!-- Nyala reads ahead by itself, within its memory limits. -->
  <property><name>fs.s3a.input.stream.type</name><value>classic</value></property>
  <property><name>fs.azure.enable.readahead</name><value>false</value></property>
  <property><name>fs.azure.enable.readahead.v2</name><value>false</value></property>

  <!-- Hadoop does not know these by itself. -->
  <property><name>fs.oss.impl</name><value>org.apache.hadoop.fs.aliyun.oss.AliyunOSSFileSystem</value></property>
  <property><name>fs.cosn.impl</name><value>org.apache.hadoop.fs.cosn.CosNFileSystem</value></property>

  <!-- A query waits for seconds, where a batch job would for many minutes. -->
  <property><name>fs.gs.http.max.retry</name><value>4</value></property>
  <property><name>fs.s3a.attempts.maximum</name><value>3</value></property>
  <property><name>fs.s3a.retry.limit</name><value>3</value></property>
  <property><name>fs.s3a.retry.interval</name><value>100ms</value></property>
  <property><name>fs.s3a.retry.throttle.limit</name><value>3</value></property>
  <property><name>fs.s3a.connection.establish.timeout</name><value>15s</value></property>
  <property><name>fs.s3a.connection.timeout</name><value>60s</value></property>
  <property><name>fs.azure.io.retry.max.retries</name><value>4</value></property>
  <property><name>fs.azure.io.retry.min.backoff.interval</name><value>100</value></property>
  <property><name>fs.azure.io.retry.backoff.interval</name><value>200</value></property>
  <property><name>fs.azure.io.retry.max.backoff.interval</name><value>3000</value></property>
  <property><name>fs.azure.blob.copy.max.wait.millis</name><value>60000</value></property>
  <property><name>fs.oss.attempts.maximum</name><value>4</value></property>
  <property><name>fs.cosn.maxRetries</name><value>4</value></property>
  <property><name>fs.cosn.retry.interval.seconds</name><value>1</value></property>
</configuration>
