package dev.skyrepl.runtime.kernel.guide;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.skyrepl.protocol.WireName;
import dev.skyrepl.protocol.api.Field;
import dev.skyrepl.protocol.api.Inline;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Results;
import dev.skyrepl.protocol.api.Scalar;
import dev.skyrepl.protocol.api.TextMatch;
import dev.skyrepl.protocol.api.Where;
import dev.skyrepl.protocol.api.Window;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps the method table's records to TypeScript types, which all API references use. */
final class ApiTypes {
  /** A field as it appears in the script API. */
  record Member(String name, String type, boolean optional, String doc) {}

  /** An object type. {@code bases} names the groups of fields that several methods share. */
  record ObjectType(List<String> bases, List<Member> members) {}

  private static final Map<Class<?>, String> TYPE_OVERRIDES =
      Map.of(
          String.class, "string",
          Scalar.class, "string | number | boolean",
          TextMatch.class, "string | RegExp",
          Where.WindowRef.class, "Window | number",
          Results.WaitResult.class, "Element | Window | null");

  private ApiTypes() {}

  static ObjectType describeRecord(Class<?> recordType) {
    List<Class<?>> bases = getBaseTypes(recordType);
    List<Member> members = new ArrayList<>();
    for (Field field : Field.getFlattenedFields(recordType)) {
      if (bases.stream().noneMatch(base -> Field.getFlattenedFields(base).contains(field))) {
        boolean nullWhenAbsent = field.optional() && isAlwaysSerialized(recordType, field.name());
        String type = formatType(field.type()) + (nullWhenAbsent ? " | null" : "");
        members.add(
            new Member(field.name(), type, field.optional() && !nullWhenAbsent, field.doc()));
      }
    }
    return new ObjectType(bases.stream().map(ApiTypes::formatType).toList(), members);
  }

  private static List<Class<?>> getBaseTypes(Class<?> recordType) {
    return Arrays.stream(recordType.getRecordComponents())
        .filter(component -> component.isAnnotationPresent(Inline.class))
        .<Class<?>>map(RecordComponent::getType)
        .toList();
  }

  /** Returns the records that methods use, by name, except for the top-level parameter records. */
  static Map<String, Class<?>> getNamedTypes() {
    Map<String, Class<?>> typesByName = new TreeMap<>();
    for (Method method : Method.values()) {
      listReferencedTypes(method.getParamsType(), method.getResultType())
          .forEach(type -> typesByName.put(type.getSimpleName(), type));
    }
    return typesByName;
  }

  static String formatType(Type type) {
    Type elementType = getElementType(type);
    if (elementType != null) {
      String text = formatType(elementType);
      boolean isUnion = text.contains("|") && getElementType(elementType) == null;
      return isUnion ? "(" + text + ")[]" : text + "[]";
    }
    Class<?> rawType = (Class<?>) type;
    if (rawType.isEnum()) {
      return Arrays.stream(rawType.getEnumConstants())
          .map(WireName.class::cast)
          .flatMap(
              constant ->
                  Stream.concat(Stream.of(constant.getWireName()), constant.getAliases().stream()))
          .map(name -> '"' + name + '"')
          .collect(Collectors.joining(" | "));
    }
    if (rawType == boolean.class || rawType == Boolean.class) {
      return "boolean";
    }
    if (rawType.isPrimitive() || Number.class.isAssignableFrom(rawType)) {
      return "number";
    }
    return TYPE_OVERRIDES.getOrDefault(rawType, rawType.getSimpleName());
  }

  /** Returns the records that {@code rootType} and {@code extraTypes} reference, breadth first. */
  static List<Class<?>> listReferencedTypes(Class<?> rootType, Type... extraTypes) {
    Set<Class<?>> recordTypes = new LinkedHashSet<>(List.of(rootType));
    Deque<Type> pendingTypes = new ArrayDeque<>(listComponentTypes(rootType));
    pendingTypes.addAll(List.of(extraTypes));
    while (!pendingTypes.isEmpty()) {
      Type type = pendingTypes.removeFirst();
      Type elementType = getElementType(type);
      if (elementType != null) {
        pendingTypes.addFirst(elementType);
      } else if (type.equals(Where.WindowRef.class)) {
        pendingTypes.addFirst(Window.class);
      } else if (type.equals(Results.WaitResult.class)) {
        listComponentTypes(Results.WaitResult.class).reversed().forEach(pendingTypes::addFirst);
      } else if (type instanceof Class<?> recordType
          && recordType.isRecord()
          && !TYPE_OVERRIDES.containsKey(recordType)
          && recordTypes.add(recordType)) {
        pendingTypes.addAll(listComponentTypes(recordType));
      }
    }
    return recordTypes.stream().skip(1).toList();
  }

  /** Returns the component types in the order of the declaration, which starts with its bases. */
  private static List<Type> listComponentTypes(Class<?> recordType) {
    return Arrays.stream(recordType.getRecordComponents())
        .sorted(Comparator.comparing(component -> !component.isAnnotationPresent(Inline.class)))
        .map(RecordComponent::getGenericType)
        .toList();
  }

  private static @Nullable Type getElementType(Type type) {
    return type instanceof ParameterizedType listType
        ? listType.getActualTypeArguments()[0]
        : ((Class<?>) type).getComponentType();
  }

  private static boolean isAlwaysSerialized(Class<?> recordType, String name) {
    return Arrays.stream(recordType.getRecordComponents())
        .filter(component -> component.getName().equals(name))
        .anyMatch(component -> component.getAccessor().isAnnotationPresent(JsonInclude.class));
  }
}
