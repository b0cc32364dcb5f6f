package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.runtime.kernel.node.FileAccessPolicy;
import dev.skyrepl.runtime.kernel.node.HostFunctionRegistry;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The host functions that write a cell's result and read its request metadata. */
record ResultFunctions(FileAccessPolicy fileAccess, Supplier<Execution> currentExecution) {

  void registerFunctions(HostFunctionRegistry host) {
    host.addVoidFunction(
        "writeText", args -> updateUnlessStopped(output -> output.writeText(args.getString(0))));
    host.addVoidFunction(
        "writeNotice",
        args -> updateUnlessStopped(output -> output.writeNotice(args.getString(0))));
    host.addVoidFunction(
        "writeReport",
        args -> updateUnlessStopped(output -> output.writeReport(args.getString(0))));
    host.addVoidFunction("emitImageBytes", args -> emitImage(Image.of(args.getBytes(0))));
    host.addVoidFunction("emitImageUrl", args -> emitImage(Image.ofDataUrl(args.getString(0))));
    host.addVoidFunction(
        "setResponseMeta",
        args -> updateUnlessStopped(output -> output.addMeta((ObjectNode) args.getJson(0))));
    host.addFunction("getRequestMeta", args -> getRequestMeta());
    host.addFunction("getWorkingDirectory", args -> fileAccess.getWorkingDirectory().toString());
  }

  private String getRequestMeta() {
    JsonNode meta = currentExecution.get().getCell().meta();
    return meta.isObject() ? meta.toString() : "{}";
  }

  private void emitImage(Image image) {
    updateUnlessStopped(output -> output.addImage(image));
  }

  private void updateUnlessStopped(Consumer<CellResultBuilder> update) {
    if (!currentExecution.get().isStopped()) {
      update.accept(currentExecution.get().getOutput());
    }
  }
}
