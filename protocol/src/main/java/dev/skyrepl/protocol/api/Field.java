package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record component as a field of the script API. */
public record Field(String name, Type type, boolean optional, boolean inline, String doc) {
  private static final ClassValue<List<Field>> DECLARED_FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents()).map(Field::of).toList();
        }
      };

  /** Returns the components of {@code recordType}, in constructor order. */
  static List<Field> getDeclaredFields(Class<?> recordType) {
    return DECLARED_FIELDS.get(recordType);
  }

  /** Returns the JSON fields of {@code recordType}, with {@link Inline} components expanded. */
  public static List<Field> getFlattenedFields(Class<?> recordType) {
    return getDeclaredFields(recordType).stream().flatMap(Field::flatten).toList();
  }

  private Stream<Field> flatten() {
    return inline ? getFlattenedFields((Class<?>) type).stream() : Stream.of(this);
  }

  private static Field of(RecordComponent component) {
    JsonProperty jsonProperty = component.getAccessor().getAnnotation(JsonProperty.class);
    Doc doc = component.getAnnotation(Doc.class);
    return new Field(
        jsonProperty == null ? component.getName() : jsonProperty.value(),
        component.getGenericType(),
        component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        component.isAnnotationPresent(Inline.class),
        doc == null ? "" : doc.value());
  }
}
